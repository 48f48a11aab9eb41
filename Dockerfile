ARG BASE=python:3.11.13-slim-bookworm

FROM ${BASE} AS build
COPY pyproject.toml README.md /source/
COPY service /source/service
RUN python3 -m venv /opt/tagstress \
 && /opt/tagstress/bin/pip install --no-cache-dir --constraint /source/service/deploy/constraints.txt /source

FROM ${BASE}
COPY --from=build /opt/tagstress /opt/tagstress
ENV PATH=/opt/tagstress/bin:$PATH \
    HOME=/tmp \
    NUMBA_CACHE_DIR=/tmp/numba \
    TAGSTRESS_HOST=0.0.0.0 \
    TAGSTRESS_PORT=8000
USER 10001:10001
EXPOSE 8000
# The port opens only once the models are warm, and it accepts connections even while every worker is busy.
HEALTHCHECK --interval=15s --timeout=5s --start-period=120s \
    CMD ["python3", "-c", "import os, socket; socket.create_connection(('127.0.0.1', int(os.environ['TAGSTRESS_PORT'])), 3)"]
ENTRYPOINT ["tagstress"]
CMD ["serve"]
