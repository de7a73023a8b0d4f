import locale

print(locale.setlocale(locale.LC_ALL, "C"), locale.getlocale(), locale.setlocale(locale.LC_CTYPE, "C.UTF-8"), locale.getlocale())
saved = locale.setlocale(locale.LC_ALL)
print(locale.setlocale(locale.LC_ALL, saved), locale.localeconv(), locale.getpreferredencoding(False))
print([locale.nl_langinfo(item) for item in (locale.DAY_1, locale.ABMON_12, locale.D_FMT, locale.CODESET, locale.NOEXPR)])
print(locale.format_string("%.2f", 1234567.891, grouping=True), locale.atof("1.5"), locale.str(0.1 + 0.2), locale.normalize("en_us.utf8"))
for attempt in (lambda: locale.setlocale(locale.LC_ALL, "xx_XX.UTF-8"), lambda: locale.currency(1)):
    try:
        attempt()
    except (locale.Error, ValueError) as error:
        print(type(error), error)
