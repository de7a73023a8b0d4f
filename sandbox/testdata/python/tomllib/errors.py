import tomllib

DOCUMENTS = [
    'a', 'a ', 'a=', 'a= #x', '=1', 'a.=1', 'a=1 b', 'a=1\na=2', 'a=1\na.b=2', 'a={}\na.b=1', 'a={b=1,}',
    'a={b=1\n}', 'a={b=1,b=2} ', 'a={b={},b.c=2} ', 'a={b=1,b.c=2} ', 'a={b=1', 'a={', 'a=[1 2]', 'a=[1,,]', 'a=[',
    'a=[1', '[a', '[a]x', '[a]\n[a]\n', '[[a]\n', '[[a]]\n[a]\n', '[a]\n[[a]]\n', 'a=[]\n[[a]]\n', 'a=1\n[a]\n',
    'a=1\n[a.b]\n', 'a=1\n[[a.b]]\n', 'a=1\n[[a]]\n', 'a={}\n[a.b]\n', 'a.b=1\n[a]\n', '[a.b]\nc=1\n[a]\nb.d=1\n',
    '[a.b.c]\n[a]\nb.d=1\n[a.b]\n', '[]', '[ ]', 'a="x', 'a="x\ny"', 'a="\\q" ', 'a="\\', 'a="\\u12" \n\n',
    'a="\\ud800" ', 'a="\\U00110000" ', 'a="\x01" ', "a='x", "a='x\nb=1", "a='x\nb='y'", "a='\x7f' ", "a='''x",
    "a='''x\x00''' ", 'a="""x', 'a="""\\ x""" ', 'a="""\\  ', 'a="""x"""""" ', '#\x01 ', 'a=1\rb=2', 'a=01 ',
    'a=1_ ', 'a=1. ', 'a=0x ', 'a=+0x1 ', 'a=1e ', 'a=2020-02-30 ', 'a=2020-13-01 ', 'a=0000-01-01 ',
    'a=2020-01-01T25:00:00 ', 'a=12:00 ', 'a=12:00:60 ', 'a=2020-01-01 00:00:00-00:00',
    'a=2020-01-01t00:00:00.1234567z', 'a=truex', 'a=-nan', 'a=tru ', '\ufeffa=1', '\xe9=1', '"\xe9"=\xe9 ',
    'a=1e999', '"""a"""=1', 'a=[#\x01\n]', 'a=[{b=1}]\n[a.c]\n', '[[a.b]]\n[a]\nb.c=1\n', 'a={b.c=1,b=2} ',
    'a={b=[],b=2} ', 'a=[]\na.b.c=1\n', 'a={}\na=1\n', 'a=99999999999999999999', 'a=0xffff_ffff_ffff_ffff_f',
]
for document in DOCUMENTS:
    try:
        print(ascii(document), tomllib.loads(document))
    except tomllib.TOMLDecodeError as error:
        print(ascii(document), error)
