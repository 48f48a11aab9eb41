"""Client for the tagstress service."""

from tagstress_client._client import Client
from tagstress_client._errors import ConnectionFailed, RequestRefused, ServiceError, TagstressError

__version__ = "0.1.0"
__all__ = ["Client", "ConnectionFailed", "RequestRefused", "ServiceError", "TagstressError"]
