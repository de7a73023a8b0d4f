package pickle

// The opcodes of the format, under the names that pickletools shows.
const (
	opMark, opStop, opPop, opPopMark, opDup = '(', '.', '0', '1', '2'

	opNone, opFloat, opBinFloat                   = 'N', 'F', 'G'
	opInt, opLong, opBinInt, opBinInt1, opBinInt2 = 'I', 'L', 'J', 'K', 'M'
	opString, opBinString, opShortBinString       = 'S', 'T', 'U'
	opUnicode, opBinUnicode                       = 'V', 'X'
	opBinBytes, opShortBinBytes                   = 'B', 'C'
	opList, opEmptyList, opAppend, opAppends      = 'l', ']', 'a', 'e'
	opDict, opEmptyDict, opSetItem, opSetItems    = 'd', '}', 's', 'u'
	opTuple, opEmptyTuple                         = 't', ')'
	opGet, opBinGet, opLongBinGet                 = 'g', 'h', 'j'
	opPut, opBinPut, opLongBinPut                 = 'p', 'q', 'r'
	opGlobal, opReduce, opBuild, opInst, opObj    = 'c', 'R', 'b', 'i', 'o'
	opPersistentID, opBinPersistentID             = 'P', 'Q'
)

// Those of protocols 2 to 5 are numbered in order.
const (
	opProto = 0x80 + iota
	opNewObj
	opExt1
	opExt2
	opExt4
	opTuple1
	opTuple2
	opTuple3
	opNewTrue
	opNewFalse
	opLong1
	opLong4
	opShortBinUnicode
	opBinUnicode8
	opBinBytes8
	opEmptySet
	opAddItems
	opFrozenSet
	opNewObjEx
	opStackGlobal
	opMemoize
	opFrame
	opByteArray8
	opNextBuffer
	opReadOnlyBuffer
)
