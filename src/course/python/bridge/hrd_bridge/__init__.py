"""Calls a student's function on any board, in a way that has been shown to be right.

| Word | Meaning | Where |
|---|---|---|
| program | The student's file, once it has run in a copy of its folder | `program.py` |
| recipe | How to make one value for any board | `recipes.py` |
| form | A recipe that gives the board as some of the student's code takes it | `forms.py` |
| way | A recipe for the call of the audited function | `watched_ways.py`, `guessed_ways.py` |
| made-up value | An argument that the board does not decide. It must not change any answer | `fitting.py` |

The program is first run on a small board and watched (`watching.py`), which shows how it reads a board and what it
gives the function. Where it never calls the function, the ways are guessed from the names of the parameters.
"""
