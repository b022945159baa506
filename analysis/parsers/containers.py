"""Recognises the names of Kubernetes pods and of containers, which are not the names of machines."""

import re

_NAME = r"[a-z0-9][a-z0-9.-]{0,252}"
_POD_PREFIX = re.compile(rf"\[pod/({_NAME})/[\w.-]+\] ")  # kubectl logs --prefix
# The kubelet's files: NAMESPACE_POD_UID/CONTAINER/0.log, and POD_NAMESPACE_CONTAINER-ID.log.
_POD_PATH = re.compile(
    rf"(?:^|/)(?:{_NAME}_({_NAME})_[0-9a-f-]{{32,36}}/|({_NAME})_{_NAME}_{_NAME}-[0-9a-f]{{64}}\.log)"
)
_SERVICE_NAME = re.compile(rf"({_NAME}?)(?:\.[a-z0-9-]+){{1,2}}\.svc(?:\..*)?")
# Training operators call a pod JOB-ROLE-INDEX. Other controllers append five random characters.
_POD_HOSTNAME = re.compile(
    r"([a-z0-9-]+-(?:(?:worker|master|chief|launcher|scheduler|ps)-\d+|launcher"
    r"|(?!\d{5})[bcdfghj-np-tv-xz24-9]{5}))(?:\..*)?"
)
_CONTAINER_ID = re.compile(r"[0-9a-f]{12}")


def pod_of(path: str, line: str) -> str | None:
    """The pod that a log is known to come from, by the line's prefix or the file's path."""
    match = _POD_PREFIX.search(line) or _POD_PATH.search(path)
    return match[match.lastindex or 0] if match else None


def pod_in_dns_name(hostname: str) -> str | None:
    """No machine has a name in the cluster's own domain."""
    return match[1] if (match := _SERVICE_NAME.fullmatch(hostname)) else None


def pod_called(hostname: str) -> str | None:
    """The pod's name, if the host name has a form that Kubernetes gives to pods. A machine's may have too."""
    match = _POD_HOSTNAME.fullmatch(hostname)
    return pod_in_dns_name(hostname) or (match[1] if match else None)


def is_container_name(hostname: str) -> bool:
    """Docker's default host name is the start of the container's id."""
    return bool(pod_called(hostname) or _CONTAINER_ID.fullmatch(hostname))
