import sys


def frames(error):
    names, tb = [], error.__traceback__
    while tb:
        names.append((tb.tb_frame.f_code.co_name, tb.tb_lineno))
        tb = tb.tb_next
    return names


# A bare raise in a helper adds no entry for the helper.
def reraise():
    raise


try:
    try:
        1 / 0
    except ZeroDivisionError:
        reraise()
except ZeroDivisionError as error:
    print(frames(error))

# The parts of a group hide their context.
group = ExceptionGroup("g", [KeyError(), ValueError()])
print(group.__suppress_context__, [part.__suppress_context__ for part in group.split(KeyError)])


# What is thrown through a "yield from" gets its context on the way out.
def inner():
    try:
        yield
    finally:
        print("inner sees", repr(sys.exception().__context__))


def outer():
    try:
        raise KeyError("handled")
    except KeyError:
        try:
            yield from inner()
        except BaseException as error:
            print("outer sees", repr(error), repr(error.__context__))


generator = outer()
next(generator)
generator.close()

generator = outer()
next(generator)
try:
    generator.throw(ValueError("thrown"))
except StopIteration:
    pass

generator = inner()
next(generator)
try:
    raise IndexError("closing")
except IndexError:
    generator.close()

# A failed del is reported on the line of the attribute's name.
try:
    del (group
         .missing)
except AttributeError as error:
    print(frames(error))

# In except*, a bare raise puts the part back in its group, and raising it by name makes it a new exception.
for is_bare in True, False:
    try:
        try:
            raise ExceptionGroup("g", [KeyError(), ValueError()])
        except* KeyError as part:
            if is_bare:
                raise
            raise part
    except ExceptionGroup as error:
        print(repr(error))
