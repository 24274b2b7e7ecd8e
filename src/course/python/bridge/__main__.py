"""The bridge between `hrd audit` and a function of a student's Python file. `hrd_bridge` says how it works."""

from hrd_bridge.tasks import main

main()
