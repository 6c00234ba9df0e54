"""The learning methods, one package each, and the runner that trains any of them.

A method's `__init__.py` declares its `METHOD`, and its `learner.py` holds the algorithm. Listing
players imports every `__init__.py`, so those import a learner or torch only inside functions.
"""
