"""The Vault: the leader's life and relics, in the shape of the cat, in an arena."""

from msgspec.structs import replace

from fivegates.scenes.arena import ARENA
from fivegates.scenes.gates.gate import passing
from fivegates.scenes.gates.vault.bots import careless, skilled
from fivegates.scenes.gates.vault.scene import Vault, VaultRules

__all__ = ["VAULT_SCENES", "Vault", "VaultRules"]

VAULT_SCENES = (
    passing(Vault, ARENA.state),
    replace(ARENA, bots={"careless": careless, "skilled": skilled}),
)
