"""UTM, the coordinate systems in metres in which a city that is given in degrees is measured and drawn."""

# It has sixty zones, each six degrees wide, from the date line eastwards. Their EPSG codes count up.
_FIRST_NORTHERN_ZONE = 32601
_FIRST_SOUTHERN_ZONE = 32701
_ZONE_COUNT = 60
_ZONE_DEGREES = 6
_DATE_LINE = -180


def utm_zone(longitude: float, latitude: float) -> int:
    """The EPSG code of the UTM zone in which a point lies."""
    first_zone = _FIRST_NORTHERN_ZONE if latitude >= 0 else _FIRST_SOUTHERN_ZONE
    zones_to_the_west = int((longitude - _DATE_LINE) // _ZONE_DEGREES)
    return first_zone + zones_to_the_west % _ZONE_COUNT
