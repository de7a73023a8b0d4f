import calendar, zlib


class Marked(calendar.HTMLCalendar):
    cssclass_noday = "blank"

    def formatday(self, day, weekday):
        return "<td>!</td>" if day == 9 else super().formatday(day, weekday)


print(Marked(calendar.SUNDAY).formatmonth(2024, 2))
plain = calendar.HTMLCalendar()
print([zlib.crc32(plain.formatyear(2021, width).encode()) for width in (0, 3, 5, 13)])
for page in plain.formatyearpage(2021, 4), plain.formatyearpage(2021, 4, None, "ascii"):
    print(plain.formatyear(2021, 4).encode() in page, b"calendar.css" in page, b"ascii" in page)
