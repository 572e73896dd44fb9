"""From sentences and pictures to vectors, by small pretrained models.

The page does the same in static/features/encode, with the models that `models.py` lists.
"""
