"""A Flask endpoint that does nothing, to time the service against."""

from flask import Flask

app = Flask(__name__)
app.add_url_rule("/v1/tag", "tag", lambda: "{}", methods=["POST"])
