"""Converting colours between RGB and the HLS, HSV and YIQ systems. Components run from 0 to 1."""

from __future__ import annotations

__all__ = ["hls_to_rgb", "hsv_to_rgb", "rgb_to_hls", "rgb_to_hsv", "rgb_to_yiq", "yiq_to_rgb"]

_Colour = tuple[float, float, float]

ONE_THIRD, ONE_SIXTH, TWO_THIRD = 1 / 3, 1 / 6, 2 / 3


def _hue(r: float, g: float, b: float) -> float:
    top = max(r, g, b)
    red, green, blue = ((top - part) / (top - min(r, g, b)) for part in (r, g, b))
    sixths = blue - green if r == top else 2.0 + red - blue if g == top else 4.0 + green - red
    return sixths / 6.0 % 1.0


def rgb_to_hsv(r: float, g: float, b: float) -> _Colour:
    """Return hue, saturation and value."""
    low, high = min(r, g, b), max(r, g, b)
    return (0.0, 0.0, high) if low == high else (_hue(r, g, b), (high - low) / high, high)


def hsv_to_rgb(h: float, s: float, v: float) -> _Colour:
    """Return red, green and blue."""
    if not s:
        return v, v, v
    sector = int(h * 6.0)
    into = h * 6.0 - sector
    low, falling, rising = (v * (1.0 - s * share) for share in (1.0, into, 1.0 - into))
    # Each component goes round this wave, a third of a turn behind the one before.
    wave = (v, falling, low, low, rising, v)
    return wave[sector % 6], wave[(sector - 2) % 6], wave[(sector - 4) % 6]


def rgb_to_hls(r: float, g: float, b: float) -> _Colour:
    """Return hue, lightness and saturation."""
    low, high = min(r, g, b), max(r, g, b)
    lightness = (high + low) / 2.0
    if low == high:
        return 0.0, lightness, 0.0
    return _hue(r, g, b), lightness, (high - low) / (high + low if lightness <= 0.5 else 2.0 - high - low)


def hls_to_rgb(h: float, l: float, s: float) -> _Colour:  # noqa: E741  (callers may pass l by name)
    """Return red, green and blue."""
    if not s:
        return l, l, l
    high = l * (1.0 + s) if l <= 0.5 else l + s - l * s
    low = 2.0 * l - high

    def component(turn: float) -> float:
        if turn >= TWO_THIRD:
            return low
        return high if ONE_SIXTH <= turn < 0.5 else low + (high - low) * (turn if turn < ONE_SIXTH else TWO_THIRD - turn) * 6.0

    return component((h + ONE_THIRD) % 1.0), component(h % 1.0), component((h - ONE_THIRD) % 1.0)


# The FCC's definition of YIQ: the weights of luminance, and of the red and blue differences in I and Q.
_RED, _GREEN, _BLUE = 0.30, 0.59, 0.11
_I_RED, _I_BLUE, _Q_RED, _Q_BLUE = 0.74, -0.27, 0.48, 0.41


def rgb_to_yiq(r: float, g: float, b: float) -> _Colour:
    """Return luminance and the two chrominance components."""
    y = _RED * r + _GREEN * g + _BLUE * b
    return y, _I_RED * (r - y) + _I_BLUE * (b - y), _Q_RED * (r - y) + _Q_BLUE * (b - y)


def yiq_to_rgb(y: float, i: float, q: float) -> _Colour:
    """Return red, green and blue, each clamped to its range."""
    determinant = _I_RED * _Q_BLUE - _I_BLUE * _Q_RED
    red = _Q_BLUE / determinant, -_I_BLUE / determinant
    blue = -_Q_RED / determinant, _I_RED / determinant
    green = [-(_RED * in_red + _BLUE * in_blue) / _GREEN for in_red, in_blue in zip(red, blue, strict=True)]
    r, g, b = (min(max(y + of_i * i + of_q * q, 0.0), 1.0) for of_i, of_q in (red, green, blue))
    return r, g, b
