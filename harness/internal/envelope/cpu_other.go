//go:build !linux

package envelope

import "os"

// cpuName returns the processor's model on Windows, and "" on other systems.
func cpuName() string { return os.Getenv("PROCESSOR_IDENTIFIER") }
