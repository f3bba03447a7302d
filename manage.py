#!/usr/bin/env python
"""The `melee` command, from a checkout."""

from melee_site.cli import main

if __name__ == "__main__":
    main()
