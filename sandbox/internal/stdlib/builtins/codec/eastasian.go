package codec

import (
	"maps"
	"strings"
	"sync"

	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// The differences below were found by comparing what the library and CPython 3.13 make of every sequence.

var eastAsianCodecsByName = sync.OnceValue(func() map[string]Codec {
	byName := map[string]Codec{}
	for _, family := range [][]multibyte{japaneseEncodings(), chineseEncodings(), koreanEncodings()} {
		for _, m := range family {
			tables := sync.OnceValue(m.tables)
			for name := range strings.FieldsSeq(m.name + " " + m.aliases) {
				byName[name] = Codec{
					Name:        m.name,
					encode:      func(e *encoder) string { return tables().encode(e) },
					decode:      func(d *decoder) string { return tables().decode(d) },
					WholeLength: func(data string) int { return tables().wholeLength(data) },
				}
			}
		}
	}
	return byName
})

func alwaysPairs(string) int { return 2 }

func pairsAfter(leads spans) func(data string) int {
	return func(data string) int {
		if leads.has(sequence(data[0])) {
			return 2
		}
		return 1
	}
}

// isBeyondEUC is true of the pairs that Windows adds around a national standard.
func isBeyondEUC(s sequence) bool { return s>>8 < 0xa1 || s&0xff < 0xa1 }

func japaneseEncodings() []multibyte {
	// Windows reads these six otherwise than the standard does, but writes them all the same.
	standard := map[sequence]rune{0x8160: '〜', 0x8161: '‖', 0x817c: '−', 0x8191: '¢', 0x8192: '£', 0x81ca: '¬'}
	alsoWritten := map[rune]sequence{}
	for s, r := range standard {
		alsoWritten[r] = s
	}
	private, next := map[sequence]rune{0xa0: 0xf8f0, 0xfd: 0xf8f1, 0xfe: 0xf8f2, 0xff: 0xf8f3}, rune(0xe000)
	for s := sequence(0xf040); s <= 0xf9fc; s++ {
		if (spans{0x40, 0x7e, 0x80, 0xfc}).has(s & 0xff) {
			private[s] = next
			next++
		}
	}
	asASCII := map[rune]sequence{'¥': '\\', '‾': '~'}
	return []multibyte{
		{
			name: "shift_jis", aliases: "shiftjis sjis s_jis csshiftjis", base: japanese.ShiftJIS, size: pairsAfter(spans{0x81, 0x9f, 0xe0, 0xea}),
			lacks: spans{0x80, 0x80, 0x8740, 0x879c}.has, reads: standard, writes: asASCII,
		},
		{
			name: "cp932", aliases: "932 ms932 mskanji ms_kanji windows_31j", base: japanese.ShiftJIS, size: pairsAfter(spans{0x81, 0x9f, 0xe0, 0xfc}),
			reads: private, writes: alsoWritten,
		},
		{
			name: "euc_jp", aliases: "eucjp ujis u_jis", base: japanese.EUCJP, lacks: spans{0xada1, 0xadfc, 0xf9a1, 0xfcfe}.has, writes: asASCII,
			reads: map[sequence]rune{0xa1c1: '〜', 0xa1c2: '‖', 0xa1dd: '−', 0xa1f1: '¢', 0xa1f2: '£', 0xa2cc: '¬', 0x8fa2b7: '~'},
			size: func(data string) int {
				if data[0] == 0x8f {
					return 3
				}
				return 2
			},
		},
	}
}

func chineseEncodings() []multibyte {
	big5 := map[sequence]rune{
		0xa145: '•', 0xa14e: '､', 0xa1c2: '‾', 0xa1e3: '∼', 0xa1f2: '♁', 0xa1f3: '☉', 0xa244: '¥', 0xa246: '¢', 0xa247: '£',
	}
	cp950Writes := map[rune]sequence{'十': 0xa451, '卅': 0xa4ca}
	big5Writes := maps.Clone(cp950Writes)
	for s, r := range big5 {
		cp950Writes[r] = s
	}
	big5[0xa241], big5[0xa242], big5Writes['／'], big5Writes['＼'] = '／', '＼', 0xa241, 0xa242
	// One vendor's rows of kana, Cyrillic and circled numbers, which another orders otherwise.
	vendorRows := func(s sequence) bool {
		return spans{0xc6a1, 0xc7fc}.has(s) && spans{0x40, 0x7e, 0xa1, 0xfe}.has(s&0xff)
	}
	inVendorRows := func(r rune) bool { return spans{0x400, 0x451, 0x2460, 0x247d, 0x3005, 0x30fe}.has(sequence(r)) }
	return []multibyte{
		{
			name: "gbk", aliases: "936 cp936 ms936", base: simplifiedchinese.GBK, size: alwaysPairs,
			lacks: spans{0xa2e3, 0xa2e3, 0xa3a0, 0xa3a0, 0xa8bf, 0xa8bf, 0xa989, 0xa995, 0xfe50, 0xfe9f}.has,
		},
		{
			name: "gb2312", aliases: "chinese euc_cn euccn gb2312_80 gb2312_1980", base: simplifiedchinese.GBK, size: alwaysPairs,
			lacks: func(s sequence) bool {
				return isBeyondEUC(s) || spans{0xa2a1, 0xa2aa, 0xa2e3, 0xa2e3, 0xa6e0, 0xa6f5, 0xa8bb, 0xa8c0}.has(s)
			},
			reads: map[sequence]rune{0xa1a4: '・', 0xa1aa: '―'},
		},
		{
			name: "gb18030", aliases: "gb18030_2000", base: simplifiedchinese.GB18030, hasQuadruples: true,
			isLeftOut: isPrivateInGB18030, isUnwritten: func(r rune) bool { return r >= 0xe000 && r <= 0xe864 },
			size: func(data string) int {
				if len(data) > 1 && data[1] >= '0' && data[1] <= '9' {
					return 4
				}
				return 2
			},
		},
		{
			name: "big5", aliases: "big5_tw csbig5", base: traditionalchinese.Big5, size: alwaysPairs, reads: big5, writes: big5Writes,
			lacks: spans{0x8740, 0xa0fe, 0xa3c0, 0xa3e1, 0xc7fd, 0xc8fe, 0xf9d6, 0xfefe}.has, isLeftOut: vendorRows, isUnwritten: inVendorRows,
		},
		{
			name: "cp950", aliases: "950 ms950", base: traditionalchinese.Big5, size: alwaysPairs, reads: map[sequence]rune{0xf9fe: '▓'}, writes: cp950Writes,
			lacks: spans{0x8740, 0xa0fe, 0xa3c0, 0xa3e0, 0xc7fd, 0xc8fe, 0xfa40, 0xfefe}.has, isLeftOut: vendorRows, isUnwritten: inVendorRows,
		},
	}
}

// isPrivateInGB18030 is true of the well-formed pairs that the library has no character for.
func isPrivateInGB18030(s sequence) bool {
	if !(spans{0x8100, 0xfeff}).has(s) || !(spans{0x40, 0x7e, 0x80, 0xfe}).has(s&0xff) {
		return false
	}
	_, ok := readOne(simplifiedchinese.GB18030.NewDecoder(), s.bytes())
	return !ok || s == 0xa3a0
}

func koreanEncodings() []multibyte {
	// The standard spells a syllable that it lacks in eight bytes, which start with this.
	const filler = 0xa4d4
	return []multibyte{
		{
			name: "euc_kr", aliases: "euckr korean ksc5601 ks_c_5601 ks_c_5601_1987 ksx1001 ks_x_1001", base: korean.EUCKR, size: alwaysPairs,
			lacks: isBeyondEUC, writes: map[rune]sequence{0x3164: filler},
			isLeftOut: spans{filler, filler}.has, isUnwritten: func(r rune) bool { return r >= '가' && r <= '힣' },
		},
		{name: "cp949", aliases: "949 ms949 uhc", base: korean.EUCKR, size: alwaysPairs},
	}
}
