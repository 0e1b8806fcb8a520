"""Checks requests against Discord's official OpenAPI schema, if the reference material has it.

The schema is looser than Discord about lengths and unknown keys, so this adds to discord_limits.py.
"""

import gzip
import json
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

from harness.reference import DISCORD_SCHEMA

AVAILABLE = DISCORD_SCHEMA.exists()
MEDIA_CHANNEL = 16


def in_request(method: str, path: str, body: Any) -> list[str]:
    """Return what the schema finds wrong with a request's route or JSON body."""
    if not AVAILABLE:
        return []
    operation = next((one for route, one in _routes(method) if route.fullmatch(path)), None)
    if operation is None:
        return [f"{method} {path} is not a route of Discord's"]
    if "requestBody" not in operation:
        return []
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    return [f"{method} {path}: {_describe(error)}" for error in _Validator(schema).iter_errors(body)]


@cache
def _document() -> Any:
    """Load the schema, adding what Discord accepts and discord.py sends: other types for ids, channels and bits."""
    document = json.loads(gzip.decompress(DISCORD_SCHEMA.read_bytes()))
    schemas = document["components"]["schemas"]
    schemas["SnowflakeType"]["type"] = ["string", "integer"]
    schemas["ChannelTypes"]["oneOf"].append({"const": MEDIA_CHANNEL})
    overwrite = document["paths"]["/channels/{channel_id}/permissions/{overwrite_id}"]["put"]["requestBody"]
    for bits in ("allow", "deny"):
        overwrite["content"]["application/json"]["schema"]["properties"][bits]["type"].append("string")
    return document


@cache
def _routes(method: str) -> list[tuple[re.Pattern[str], Any]]:
    """Return each route's pattern and operation, with a fixed part such as `@me` ahead of a parameter."""
    paths = sorted(_document()["paths"].items(), key=lambda item: item[0].count("{"))
    return [
        (re.compile(re.sub(r"{\w+}", "[^/]+", path)), one[method.lower()])
        for path, one in paths
        if method.lower() in one
    ]


def _describe(error: ValidationError) -> str:
    causes = "; ".join(dict.fromkeys(_describe(cause) for cause in error.context or ()))
    return "".join(f"{key}: " for key in error.path) + (causes or error.message)


@lru_cache(maxsize=50_000)
def _first_problem(reference: str, value: str) -> str | None:
    schema = _document()["components"]["schemas"][reference.rpartition("/")[2]]
    return next(map(_describe, _Validator(schema).iter_errors(json.loads(value))), None)


def _check_reference(validator: object, reference: str, instance: object, schema: object) -> Iterator[ValidationError]:
    """Follow a `$ref`, remembering the verdict: the same buttons and commands are sent thousands of times."""
    if problem := _first_problem(reference, json.dumps(instance)):
        yield ValidationError(problem)


_Validator = validators.extend(Draft202012Validator, {"$ref": _check_reference})  # type: ignore[no-untyped-call]
