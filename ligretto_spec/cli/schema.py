"""`ligretto-spec schema`."""

import json

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.schemas import SCHEMAS, schema_of
from ligretto_spec.protocol.values import choose

from .options import NO_FLAGS, JsonFlag, RuleFlags


def schema(what: str, /, *, flags: RuleFlags = NO_FLAGS, as_json: JsonFlag = True) -> int:
    """Print a JSON Schema, for the game that `--rules` names.

    ```
    ligretto-spec schema request > request.schema.json
    ligretto-spec schema rules --plugin examples/lead_by_ten.py
    ```

    Args:
        what: `rules`, `record`, `request` or `answer`.
    """
    chosen = choose(what, SCHEMAS, "a schema", "schemas")
    print(json.dumps(schema_of(chosen, registry.game_of(flags.load()), flags.kinds), indent=2))
    return 0
