assert await git() == git()
assert await [1] == [1] and await "text" == "text" and await None is None
assert (await gather(git(), search_web("q")))[1]["op"] == "search_web"
assert search_web("q")["citation_count"] == len(search_web("q")["citations"])
assert asyncio.run(git())["branch"]
assert json.dumps(math.floor(2.5)) == "2"


def without_await():
    state, hits = gather(git(), search_web("q"))
    return state["branch"], hits["op"], gather(asyncio.sleep(0, "slept"))[0], len(gather())


assert without_await() == (git()["branch"], "search_web", "slept", 0)
try:
    list(asyncio.get_event_loop().create_future())
except RuntimeError as error:
    assert "await wasn't used" in str(error)
else:
    raise AssertionError("a pending future was iterated")
