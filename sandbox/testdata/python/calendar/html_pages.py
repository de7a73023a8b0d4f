import calendar, zlib


class Marked(calendar.HTMLCalendar):
    cssclass_noday = "blank"

    def formatday(self, day, weekday):
        return "<td>!</td>" if day == 9 else super().formatday(day, weekday)


print(Marked(calendar.SUNDAY).formatmonth(2024, 2))
plain = calendar.HTMLCalendar()
print([zlib.crc32(plain.formatyear(2021, width).encode()) for width in (0, 3, 5, 13)])
print(zlib.crc32(plain.formatyearpage(2021)), zlib.crc32(plain.formatyearpage(2021, 4, None, "ascii")))
