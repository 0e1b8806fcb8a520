"""Writing TOML, which the standard library only reads."""

import json


def as_toml(value: object, top: bool = True) -> str:
    """Return a value as TOML, with inline tables. None, which TOML lacks, becomes an empty string."""
    if isinstance(value, dict):
        pairs = [f"{json.dumps(key)} = {as_toml(item, False)}" for key, item in value.items()]
        return "\n".join(pairs) if top else f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(as_toml(item, False) for item in value)}]"
    return repr(value) if isinstance(value, float) else json.dumps("" if value is None else value, default=str)
