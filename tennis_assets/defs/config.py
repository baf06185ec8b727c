"""A section of the settings as typed Dagster config."""

from typing import Any, Literal, get_args, get_origin

import dagster as dg
from pydantic import BaseModel

SCALARS = (bool, int, float, str)


def config_schema(section: BaseModel) -> dict[str, dg.Field]:
    """The section's plain fields, with the home's values as their defaults."""
    fields = {}
    for name, field in type(section).model_fields.items():
        options = get_args(field.annotation)
        kind: Any
        if get_origin(field.annotation) is Literal:
            kind = dg.Enum(f"{type(section).__name__}_{name}", [dg.EnumValue(option) for option in options])
        elif field.annotation in SCALARS:
            kind = field.annotation
        elif options[1:] == (type(None),) and options[0] in SCALARS:
            kind = dg.Noneable(options[0])
        else:
            continue
        fields[name] = dg.Field(kind, default_value=getattr(section, name), description=field.description)
    return fields
