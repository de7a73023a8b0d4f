from configparser import ConfigParser, NoOptionError


class Unquoting(ConfigParser):
    def get(self, section, option, **options):
        return super().get(section, option, **options).strip('"')

    def read_file(self, f, source=None):
        print("read_file", source)
        super().read_file(f, source)

    def read_dict(self, dictionary):
        print("read_dict", dictionary)
        super().read_dict(dictionary)

    def add_section(self, section):
        print("add_section", section)
        super().add_section(section)


parser = Unquoting(converters={"list": str.split})
parser.read_string('[a]\nport = "80"\nfast = "yes"\nhosts = "x y"')
parser["b"] = {"c": "1"}
print(parser.getint("a", "port"), parser["a"].getboolean("fast"), parser.getlist("a", "hosts"))
print(parser.getint("a", "none", fallback="unset"), parser.getfloat("none", "port", fallback=None))
try:
    parser.getint("a", "none")
except NoOptionError as error:
    print(error)
