import getopt

for parse in (getopt.getopt, getopt.gnu_getopt):
    for line in ("-ab1 -b 2 --out=x --verb rest -a", "-- -a", "-z", "-b", "--ver", "--out", "--verbose=1"):
        try:
            print(parse(line.split(), "ab:", ["out=", "verbose", "version"]))
        except getopt.GetoptError as error:
            print(error, error.opt)
