"""Release 0.1.0 as a yardstick for today's code. `tools/compare_release.py` is its command.

The modules in `inside/` run in a process that imports the release, and may use its internals.
The others run with today's code, and use only what is public.
"""
