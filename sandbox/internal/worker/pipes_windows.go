package worker

import "os"

// takePipes keeps later prints out of the frames. A process here inherits only the handles that it is given.
func takePipes() (in, out *os.File, err error) {
	out, os.Stdout = os.Stdout, os.Stderr
	return os.Stdin, out, nil
}
