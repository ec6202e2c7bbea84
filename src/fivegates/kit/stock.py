"""The stock scenes and the effects, for a new game to use. `fivegates.kit` exports them all."""

from fivegates.rules.effects.fight import Fight
from fivegates.rules.effects.steps import Step, Verb, add_verb
from fivegates.rules.effects.tables import Effects
from fivegates.rules.effects.triggers import StepContext
from fivegates.rules.effects.verbs import take_life
from fivegates.rules.items import Items
from fivegates.scenes.belongings import BELONGINGS
from fivegates.scenes.belongings.scene import Belongings
from fivegates.scenes.dialogue import DIALOGUE
from fivegates.scenes.dialogue.content import Script
from fivegates.scenes.dialogue.scene import Dialogue
from fivegates.scenes.gates.deep import DEEP_SCENES, Deep, DeepRules
from fivegates.scenes.gates.field import FIELD_SCENES, Field, FieldRules
from fivegates.scenes.gates.keep import KEEP_SCENES, Keep, KeepRules
from fivegates.scenes.gates.road import ROAD_SCENES, Road, RoadRules
from fivegates.scenes.gates.vault import VAULT_SCENES, Vault, VaultRules
from fivegates.scenes.market import MARKET
from fivegates.scenes.market.scene import Market, MarketRules

__all__ = [
    "BELONGINGS", "DEEP_SCENES", "DIALOGUE", "FIELD_SCENES", "KEEP_SCENES", "MARKET", "ROAD_SCENES",
    "VAULT_SCENES", "Belongings", "Deep", "DeepRules", "Dialogue", "Effects", "Field", "FieldRules",
    "Fight", "Items", "Keep", "KeepRules", "Market", "MarketRules", "Road", "RoadRules", "Script",
    "Step", "StepContext", "Vault", "VaultRules", "Verb", "add_verb", "take_life",
]  # fmt: skip
