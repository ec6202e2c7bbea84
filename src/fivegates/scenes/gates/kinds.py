"""The five kinds of encounter, for a story whose scripts can name any of them."""

from msgspec import field

from fivegates.kernel.content import Id
from fivegates.scenes.gates.deep import DEEP_SCENES, Deep, DeepRules
from fivegates.scenes.gates.field import FIELD_SCENES, Field, FieldRules
from fivegates.scenes.gates.gate import Encounter, Gate, Tempo
from fivegates.scenes.gates.keep import KEEP_SCENES, Keep, KeepRules
from fivegates.scenes.gates.road import ROAD_SCENES, Road, RoadRules
from fivegates.scenes.gates.vault import VAULT_SCENES, Vault, VaultRules
from fivegates.story.content import Story

GATES: dict[str, type[Gate]] = {
    "keeps": Keep,
    "fields": Field,
    "roads": Road,
    "deeps": Deep,
    "vaults": Vault,
}
GATE_SCENES = (*KEEP_SCENES, *FIELD_SCENES, *ROAD_SCENES, *DEEP_SCENES, *VAULT_SCENES)


class Encounters(Story, frozen=True, kw_only=True, dict=True):
    keeps: dict[Id, KeepRules] = field(default_factory=dict)
    """Encounters of picking doors and weapons, which a `fight` names as `keeps.ID`."""
    fields: dict[Id, FieldRules] = field(default_factory=dict)
    """Encounters of party battles, which a `fight` names as `fields.ID`."""
    roads: dict[Id, RoadRules] = field(default_factory=dict)
    """Encounters of duels, which a `fight` names as `roads.ID`."""
    deeps: dict[Id, DeepRules] = field(default_factory=dict)
    """Encounters of crawling through caves, which a `fight` names as `deeps.ID`."""
    vaults: dict[Id, VaultRules] = field(default_factory=dict)
    """Encounters in a real-time arena, which a `fight` names as `vaults.ID`."""

    def encounters(self) -> dict[str, Encounter]:
        """By content path."""
        return {f"{kind}.{key}": it for kind in GATES for key, it in getattr(self, kind).items()}


def gate_for(path: str, party: list[str], threat: int, tempo: Tempo) -> Gate:
    return GATES[path.partition(".")[0]](party.copy(), threat, tempo, table=path)
