package deflate

import "encoding/binary"

const largestStored = 1<<16 - 1

// startStored writes the header of a block of size plain bytes.
func (e *Encoder) startStored(size int, isLast bool) {
	e.grow(e.storedHeaderSize() + size)
	e.out.startBlock(storedBlock, isLast)
	e.out.align()
	e.out.bytes = binary.LittleEndian.AppendUint32(e.out.bytes, uint32(size)|^uint32(size)<<16)
}

func (e *Encoder) storedHeaderSize() int { return (int(e.out.count)+blockHeaderBits+7)/8 + 4 }

// storeFromWindow writes a plain block of the oldest bytes that wait.
func (e *Encoder) storeFromWindow(size int, isLast bool) {
	e.startStored(size, isLast)
	e.out.bytes = append(e.out.bytes, e.text[e.blockStart:e.blockStart+size]...)
	e.blockStart += size
}

// store is level 0. The window only queues what is too little for a block, or too much for the output buffer.
func (e *Encoder) store(flush Flush, bufferEnd int) (isDrained bool) {
	// zlib stages a block from the window in the memory that it has for symbols.
	staging := 4 * (e.maxSymbols + 1)
	if e.storeDirectly(flush, bufferEnd, min(staging-5, e.size)) {
		return true
	}
	if flush != NoFlush && flush != Finish && e.input == "" && e.position == e.blockStart {
		return true
	}
	if len(e.input) > 2*e.size-e.position && e.blockStart >= e.size {
		e.slide()
	}
	e.position += e.take()
	waiting, largest := e.position-e.blockStart, min(staging-e.storedHeaderSize(), largestStored)
	isRest := e.input == "" && waiting <= largest
	isLast := isRest && flush == Finish
	if isLast || waiting >= min(largest, e.size) || isRest && waiting > 0 && flush != NoFlush {
		e.storeFromWindow(min(waiting, largest), isLast)
	}
	return isLast
}

// storeDirectly writes the blocks that fit in the output buffer, and reports whether the stream is finished.
func (e *Encoder) storeDirectly(flush Flush, bufferEnd, worthwhile int) (isLast bool) {
	offered := len(e.input)
	for !isLast {
		e.limits.Tick()
		waiting := e.position - e.blockStart
		size := min(largestStored, waiting+len(e.input), bufferEnd-len(e.out.bytes)-e.storedHeaderSize())
		isRest := size == waiting+len(e.input)
		isLast = isRest && flush == Finish
		if isDue := isLast || isRest && size > 0 && flush != NoFlush; size < worthwhile && !isDue {
			break
		}
		e.startStored(size, isLast)
		queued := min(size, waiting)
		e.out.bytes = append(append(e.out.bytes, e.text[e.blockStart:e.blockStart+queued]...), e.input[:size-queued]...)
		e.blockStart, e.input = e.blockStart+queued, e.input[size-queued:]
	}
	// Bytes that went past the window still count as history, which leaves less room for the queue.
	if passed := offered - len(e.input); passed > 0 {
		if e.position += passed; passed >= e.size {
			e.position = e.size
		} else if e.position >= 2*e.size {
			e.position -= e.size
		}
		e.blockStart = e.position
	}
	return isLast
}
