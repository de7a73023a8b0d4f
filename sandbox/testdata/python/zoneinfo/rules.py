import copy
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo, available_timezones

NY = ZoneInfo("America/New_York")


def rules(key, *fields):
    moments = [datetime(*fields, tzinfo=ZoneInfo(key), fold=fold) for fold in (0, 1)]
    return [(m.isoformat(), m.tzname(), str(m.dst())) for m in moments]


def hours(key, *fields):
    moments = [(datetime(*fields, tzinfo=UTC) + timedelta(minutes=30 * i)).astimezone(ZoneInfo(key)) for i in range(6)]
    return [(m.strftime("%d %H:%M%z"), m.fold) for m in moments]


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


show(r"""
NY, str(NY), NY.key, NY is ZoneInfo('America/New_York'), NY is ZoneInfo.no_cache(NY.key), copy.deepcopy(NY) is NY, 'Asia/Tokyo' in available_timezones()
rules(NY.key, 2024, 3, 10, 2, 30), rules(NY.key, 2024, 3, 10, 3), rules(NY.key, 2024, 11, 3, 1, 30), rules(NY.key, 2024, 11, 3, 2), rules(NY.key, 2124, 7, 1), rules(NY.key, 1800, 1, 1)
rules('Australia/Lord_Howe', 2024, 1, 1), rules('Europe/London', 2024, 10, 27, 1), rules('Asia/Kolkata', 2024, 1, 1), rules('Pacific/Apia', 2011, 12, 30, 12), rules('Australia/Sydney', 2040, 12, 31, 12)
hours(NY.key, 2024, 11, 3, 5), hours(NY.key, 2024, 3, 10, 6), hours('Australia/Lord_Howe', 2024, 4, 6, 14), hours('Europe/Berlin', 2050, 10, 30, 0)
NY.utcoffset(None), ZoneInfo('UTC').utcoffset(None), time(1, tzinfo=ZoneInfo('Etc/GMT+5')).isoformat(), ZoneInfo('UTC') == UTC
(m := datetime(2024, 11, 3, 1, 30, tzinfo=NY)) == m.astimezone(UTC), m == m.replace(fold=1), m.replace(fold=1).timestamp() - m.timestamp(), m + timedelta(1)
ZoneInfo('Mars/Olympus')
ZoneInfo('Local')
ZoneInfo('/etc/localtime')
ZoneInfo('../UTC')
ZoneInfo('Europe//Paris')
ZoneInfo('')
ZoneInfo(None)
""")
