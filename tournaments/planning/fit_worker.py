"""The process that fits the record on its standard input. It writes the assumptions, or what is wrong."""

import json
import sys
from dataclasses import asdict

import django

if __name__ == "__main__":
    django.setup()
    from tournaments.planning.assumptions import Assumptions
    from tournaments.planning.fitting import fit_file
    from tournaments.records.reading import BadRecord

    try:
        print(json.dumps(asdict(fit_file(sys.stdin.buffer, Assumptions(**json.loads(sys.argv[1]))))))
    except BadRecord as error:
        print(json.dumps(str(error)))
