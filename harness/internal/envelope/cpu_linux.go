package envelope

import "github.com/prometheus/procfs"

// cpuName returns the model of the first processor, or "" if Linux does not tell it.
func cpuName() string {
	if fs, err := procfs.NewDefaultFS(); err == nil {
		if all, _ := fs.CPUInfo(); len(all) > 0 {
			return all[0].ModelName
		}
	}
	return ""
}
