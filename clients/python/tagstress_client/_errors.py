"""What a call can raise."""


class TagstressError(Exception):
    """The base of all. `status` and `request_id` are None where the service did not give them."""

    def __init__(self, detail: str, status: int | None = None, request_id: str | None = None) -> None:
        super().__init__(detail, status, request_id)
        self.detail, self.status, self.request_id = detail, status, request_id

    def __str__(self) -> str:
        return f"{self.detail} (HTTP {self.status})" if self.status else self.detail


class RequestRefused(TagstressError):
    """A 4xx: the request must change."""


class ServiceError(TagstressError):
    """A 5xx, or a reply that is not the service's."""


class ConnectionFailed(TagstressError):
    """No reply, after the retries or within the timeout."""
