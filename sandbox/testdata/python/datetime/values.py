import copy
from datetime import *

D, T = datetime(2024, 3, 5, 7, 8, 9, 120000), timedelta
IST = timezone(T(hours=5, minutes=30))


class Summer(tzinfo):
    def utcoffset(self, dt):
        return T(hours=1) + self.dst(dt)

    def dst(self, dt):
        return T(hours=dt is not None and 4 <= dt.month <= 9)

    def tzname(self, dt):
        return "S%T"

    def __repr__(self):
        return "Summer()"


class Stamp(datetime):
    pass


class Day(date):
    pass


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


show(r"""
T(), T(1.5), T(-1, 1), T(weeks=1, hours=-0.25, milliseconds=1.5), T(microseconds=0.5), T(microseconds=1.5), T(microseconds=-2.5), T(seconds=1e-7), T.min, T.max
[str(x) for x in (T(), T(1), T(-1, 5), T(2, 36000, 7), T(hours=-5))]
T(1) * 0.1, 3 * T(hours=9), T(1) / 7, T(1) / -0.3, T(1) // 7, T(1) / T(hours=7), T(1) // T(hours=-7), T(1) % T(hours=7), divmod(T(1), T(hours=5))
T.max.total_seconds(), abs(T(-1, 3)), -T(0, 1), +T(1), bool(T()), hash(T(1, 2, 3)), T(1) > T(0, 5), T(1) == 1, T(0, 0, 3) / 2, T.max // 2, sum([T(1), T(2)], T())
T(10**9)
T(10**30)
T(float('nan'))
T(float('inf'))
T('1')
T(months=1)
T(1) / 0
T(1) // 0
T(1) / T()
T(1) % T()
T(1) + 1
T(1) < 1
-T.max
date(2024, 2, 29), str(date(1, 1, 1)), date.max.toordinal(), date.fromordinal(738000), date.fromtimestamp(-0.5), date(2021, 1, 3).isocalendar(), date(2021, 1, 3).isocalendar().week
D.weekday(), D.isoweekday(), D.ctime(), D.date().ctime(), D.timetuple(), D.date().timetuple(), D.date(), D.time(), D.timestamp(), date.fromisocalendar(2020, 53, 7)
date(2024, 1, 31) + T(30, 86399), T(1) + date.min, date(2024, 3, 1) - T(hours=1), date.max - date.min, date(2024, 3, 5) == datetime(2024, 3, 5), datetime.fromordinal(5)
date(2023, 2, 29)
date(0, 1, 1)
date(2024, 13, 1)
date(2024, 1)
date(2024.0, 1, 1)
date(2**40, 1, 1)
date.max + T(1)
date.fromordinal(0)
date.fromisocalendar(2021, 53, 1)
date.fromisocalendar(2021, 1, 8)
date.min < D
D < date.min
D - date.min
D < '2024'
D.replace(month=2, day=30)
D.replace(days=1)
setattr(D, 'year', 1)
datetime(2024, 1, 1, 24)
datetime(2024, 1, 1, tzinfo='UTC')
time(fold=2)
time(1), time(1, 2, 3, tzinfo=IST, fold=1), str(time(1, 2, 0, 5, IST)), time.max.isoformat('milliseconds'), time(6, tzinfo=IST) == time(0, 30, tzinfo=UTC), f'{time(13, 5):%I:%M %p %Y}'
time(1) < time(1, tzinfo=UTC)
D, str(D), D.isoformat(), D.isoformat(' ', 'minutes'), D.replace(tzinfo=IST, fold=1), D.replace(tzinfo=UTC).isoformat(timespec='seconds'), f'{D}|{D:%b %-d}', datetime.min, datetime.max
D.isoformat('ab')
D.isoformat(timespec='days')
D.strftime('%a %A %b %B %c|%C %d %D %e %f %F %g %G %h %H %I %j %k %l %m %M %n %p %P %r %R %s %S %t %T %u %U %V %w %W %x %X %y %Y %z %Z %%')
D.strftime('%-d %-m %-H %-j %_d %_m %0e %^a %^B %#b %#p %10Y %_5d %-5d %10A %010a %Ey %Od %Ea %Q %-f %:z é %é %'), D.strftime(''), date(33, 1, 1).strftime('%Y %C %y %G %F %c')
D.replace(tzinfo=IST).strftime('%z %:z %Z'), D.replace(tzinfo=Summer()).strftime('%z %Z'), D.replace(tzinfo=timezone(-T(0, 3723, 5))).strftime('%z %:z %Z')
[date(y, 1, 1).strftime('%U %W %V %G %g') for y in range(2015, 2025)], [date(y, 12, 31).strftime('%U %W %V %G') for y in range(2015, 2025)]
D.strftime(1)
[datetime.fromisoformat(s) for s in ('2024-03-05', '20240305T0708', '2024-03-05T07:08:09Z', '2024-03-05 07:08:09,1234567+05:30', '2024-W10-2T07', '2024W102', '2024-W10', '2024-03-05é07:08-0800', '2024-03-05T07:08:09-00:00')]
datetime.fromisoformat('2024-03-05 07:08:09 +0100')
datetime.fromisoformat('2024-03-05 07:08:09.123 +0100')
datetime.fromisoformat('2024-03-05 07:08:09.123456 +0100')
datetime.fromisoformat('2024-03-05T07:08.5')
datetime.fromisoformat('2024-03-05T')
datetime.fromisoformat('2024-3-5')
datetime.fromisoformat('2024-13-05')
datetime.fromisoformat('2024-03-05T24:00')
datetime.fromisoformat('2024-03-05T07:08+24:00')
datetime.fromisoformat('2024-03-05T07:08:09Z+00:00')
datetime.fromisoformat('2024-03-05T07:08:09 UTC')
datetime.fromisoformat('')
datetime.fromisoformat(None)
date.fromisoformat('2024-03-05T07:08')
date.fromisoformat('2024-W54-1')
date.fromisoformat('2024-W01-1'), date.fromisoformat('20240305'), time.fromisoformat('T0708'), time.fromisoformat('07:08:09.5+01:02:03.000004')
[datetime.strptime(*p) for p in (('5 march  24', '%d %B %y'), ('2024111', '%Y%m%d'), ('12:05 AM', '%I:%M %p'), ('69 366', '%y %j'), ('2024 10 Tue', '%Y %U %a'), ('2024 0 0', '%Y %W %w'), ('2020-W53-7', '%G-W%V-%u'), ('1.5%', '%S.%f%%'))]
[datetime.strptime(*p) for p in (('Tue Mar  5 07:08:09 2024', '%c'), ('Z', '%z'), ('-05:30', '%z'), ('+0100 GMT', '%z %Z'), ('UTC', '%Z'), ('03/05/24 07:08:09', '%x %X'), ('+010203.5', '%z'))]
datetime.strptime('2024-02-30', '%Y-%m-%d')
datetime.strptime('2024-13-01', '%Y-%m-%d')
datetime.strptime('2024-01-01T', '%Y-%m-%d')
datetime.strptime('1', '%-d')
datetime.strptime('1', '%F')
datetime.strptime('1', '% ')
datetime.strptime('1', '%.')
datetime.strptime('1', '1%')
datetime.strptime('61', '%S')
datetime.strptime('2024 1', '%G %V')
datetime.strptime('2024 1 1', '%Y %V %u')
datetime.strptime('+01:0203', '%z')
datetime.strptime(None, '%Y')
datetime.fromtimestamp(1.0000005), datetime.fromtimestamp(-1e-6, UTC), datetime.fromtimestamp(1700000000, tz=IST), datetime.fromtimestamp(1720000000, Summer())
datetime.fromtimestamp(1700000000000)
datetime.fromtimestamp(1e18)
datetime.fromtimestamp(1e30)
datetime.fromtimestamp('1')
D.astimezone(), D.astimezone(IST), D.replace(tzinfo=IST).astimezone(Summer()), D.replace(tzinfo=IST).timestamp(), D.replace(tzinfo=IST).utctimetuple(), D.replace(month=6, tzinfo=Summer()).timetuple()
D.replace(tzinfo=IST) - D.replace(tzinfo=UTC), len({D.astimezone(IST), D.astimezone(UTC), D}), D == D.astimezone(UTC), D + T(400, -1), datetime.combine(D, time(1, tzinfo=IST)), D.utcoffset(), D.tzname()
D - D.astimezone(UTC)
D < D.astimezone(UTC)
datetime.combine(D, D)
UTC, str(UTC), IST, str(IST), timezone(T(0)) is UTC, timezone(T(0), 'Z'), timezone.min, timezone(T(0), 'Z') == UTC, IST != UTC, IST.dst(None), IST.utcoffset(D)
timezone(T(1))
timezone(5)
IST.utcoffset(1)
IST.fromutc(D)
D.replace(tzinfo=tzinfo()).utcoffset()
Stamp(2024, 1, 1) + T(1), Stamp.fromisoformat('2024-01-01').replace(day=2), Stamp(2024, 1, 1).astimezone(IST), Day(2024, 1, 1) - T(1), Day.fromordinal(1), type(Stamp.now()), type(Day.today())
copy.copy(D), copy.deepcopy([D.date(), D.timetz(), IST, T(1), Stamp(2024, 1, 1, fold=1, tzinfo=Summer()), Day(1, 2, 3), D.timetuple()]), copy.replace(D, year=1)
datetime.now(UTC).tzinfo, abs(datetime.now() - datetime.today()) < T(0, 5), MINYEAR, MAXYEAR, isinstance(D, date)
""")
