"""Gradient descent on KL(P‖Q)."""

import math

import numpy as np

from ...arrays import Floats

LONGEST_STEP = 5.0


def gradient(pull: Floats, push: Floats, z: float, exaggeration: float) -> Floats:
    """∂KL/∂yᵢ = 4 Σⱼ (pᵢⱼ − qᵢⱼ) sᵢⱼ (yᵢ − yⱼ).

    The p half is the pull, and the q half is push / Z.
    """
    return 4 * exaggeration * pull - 4 / z * push


def update(
    y: Floats, slope: Floats, velocity: Floats, gains: Floats, rate: float, momentum: float
) -> tuple[Floats, Floats, Floats]:
    """v ← momentum · v − rate · gain · slope, then y ← y + v.

    A gain grows while its coordinate keeps going
    downhill, and shrinks when it overshoots.
    """
    downhill = slope * velocity < 0
    gains = np.where(downhill, gains + 0.2, gains * 0.8)
    gains = np.maximum(gains, 0.01)
    velocity = momentum * velocity - rate * gains * slope
    velocity = shortened(velocity)
    y = y + velocity
    return y - y.sum(axis=0) / len(y), velocity, gains


def shortened(steps: Floats) -> Floats:
    """No point moves further than LONGEST_STEP at once."""
    if np.abs(steps).max() * math.sqrt(steps.shape[1]) <= LONGEST_STEP:
        return steps
    lengths = np.sqrt((steps**2).sum(axis=1, keepdims=True))
    result: Floats = steps * (LONGEST_STEP / np.maximum(lengths, LONGEST_STEP))
    return result
