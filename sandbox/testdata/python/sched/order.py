import sched

waits = []
timetable = sched.scheduler(lambda: sum(waits), waits.append)
timetable.enter(5, 2, print, ("last",))
timetable.enter(5, 1, print, ("a", "b"), {"sep": "-"})
timetable.enterabs(2, 1, lambda: timetable.enter(1, 1, print, ["chained"]))
timetable.cancel(timetable.enter(1, 1, print, ["never"]))
print([event.time for event in timetable.queue], timetable.run(blocking=False))
timetable.run()
print(waits, timetable.empty())

import datetime

moments = [datetime.datetime(2030, 1, 1)]
dated = sched.scheduler(lambda: moments[-1], lambda delay: delay and moments.append(moments[-1] + delay))
dated.enter(datetime.timedelta(hours=2), 0, print, ("due",))
print(dated.run(False), dated.run(), moments)
