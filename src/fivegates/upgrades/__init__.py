"""All that knows an older format of packs, tweaks or saves. Nothing else does."""
