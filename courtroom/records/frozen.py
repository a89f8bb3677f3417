"""The base of every record."""

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    # defer_build: a command pays only for the schemas that it uses.
    model_config = ConfigDict(frozen=True, defer_build=True, ser_json_bytes="base64", val_json_bytes="base64")
