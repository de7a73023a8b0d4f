from calendar import *
from calendar import mdays


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


prmonth(2024, 2)
prcal(2023)
show(r"""
[isleap(y) for y in (1900, 2000, 2023, 2024, -4)], leapdays(1900, 2025), weekday(2024, 3, 5), weekday(-1, 1, 1), monthrange(2024, 2), monthrange(12000, 1), timegm((2024, 1, 32, 1, 2, 3.5)), mdays
list(month_name), month_abbr[1:3], day_name[-1], list(day_abbr), len(month_name), MONDAY, Month(3), str(SUNDAY), f'{MAY}', day_name[FRIDAY], Day.MONDAY.name, type(MAY)
month_name[13]
monthrange(2024, 13)
weekday(2023, 2, 29)
setfirstweekday(7)
monthcalendar(2021, 2), weekheader(3), weekheader(10), firstweekday(), month(2024, 9, 5, 2), calendar(2024, 3, 1, 2, 5)
(c := Calendar(SUNDAY)).firstweekday, list(c.iterweekdays()), c.monthdatescalendar(2024, 12)[-1], c.monthdays2calendar(2024, 3)[0], next(c.itermonthdays3(2024, 1)), next(c.itermonthdays4(2024, 1)), list(c.itermonthdays(2024, 6))
len(c := Calendar().yeardayscalendar(2024, 5)), c[2][1], TextCalendar(3).formatmonth(2024, 1), setfirstweekday(6), monthcalendar(2021, 2)
""")
