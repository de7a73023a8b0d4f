assert await git() == git()
assert await [1] == [1] and await "text" == "text" and await None is None
assert (await gather(git(), search_web("q")))[1]["op"] == "search_web"
assert search_web("q")["citation_count"] == len(search_web("q")["citations"])
assert asyncio.run(git())["branch"]
assert json.dumps(math.floor(2.5)) == "2"
