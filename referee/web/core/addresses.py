"""Addresses that `url_for` does not make. The app may stand at any path of a site."""

from flask import request


def on_site(path: str = "/") -> str:
    """The address of one of the app's own paths, such as `request.path`."""
    return request.script_root + path if request else path
