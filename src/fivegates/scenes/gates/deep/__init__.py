"""The Deep: a few drawn caves of the crawl, with its wilds turned on."""

from fivegates.scenes.crawl import WILD_CRAWL
from fivegates.scenes.gates.deep.gate import Deep, DeepRules
from fivegates.scenes.gates.gate import passing

__all__ = ["DEEP_SCENES", "Deep", "DeepRules"]

DEEP_SCENES = (passing(Deep, WILD_CRAWL.state), WILD_CRAWL)
