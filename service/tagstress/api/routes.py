"""Every POST, in the order of the documentation."""

from tagstress.api import cer, corrupt, evaluate, gate, noise, sensitivity, tag

ENDPOINTS = [
    endpoint for module in (sensitivity, gate, evaluate, tag, corrupt, noise, cer) for endpoint in module.ENDPOINTS
]
