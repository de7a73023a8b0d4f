import time

for name in ["time", "monotonic", "perf_counter", "process_time", "thread_time", "sundial"]:
    try:
        print(time.get_clock_info(name))
    except ValueError as error:
        print(error)
