from time import *


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


show(r"""
gmtime(1700000000.9), gmtime(-0.5)[:6], localtime(0).tm_zone, gmtime(0).tm_zone, gmtime(0).tm_gmtoff, ctime(0), asctime(gmtime(1e9)), tzname, timezone, daylight
mktime((2024, 14, 35, 25, 0, 0, 0, 0, -1)), mktime(localtime(5)), mktime((2024, 1, 1, 0, 0, 0, 0, 0, 1))
strftime('%F %T %z %Z', gmtime(0)), strftime('%c %j %z %Z', (2024, 0, 0, 0, 0, 61, 3, 0, 0)), strftime('%z|%Z|%f', (2024, 1, 1, 0, 0, 0, 0, 1, -1))
strptime('Tue Mar  5 07:08:09 2024'), strptime('2024 +0130', '%Y %z').tm_gmtoff, strptime('UTC', '%Z'), strptime('2024', '%Y').tm_zone
struct_time(range(9)), struct_time(range(11)).tm_gmtoff, len(gmtime(0)), gmtime(0) < gmtime(1), isinstance(gmtime(0), tuple)
[type(f()).__name__ for f in (time, time_ns, monotonic, monotonic_ns, perf_counter, perf_counter_ns, process_time, thread_time)], sleep(0)
-(monotonic() - (sleep(0.01) or monotonic())) >= 0.01
struct_time((1, 2))
strftime('%Y', [1] * 9)
strftime('%Y', (1, 2))
strftime('%Y', (2024, 13, 1, 0, 0, 0, 0, 1, 0))
strptime(1, '%Y')
gmtime(1e18)
gmtime(float('nan'))
sleep(-1)
sleep('1')
""")
