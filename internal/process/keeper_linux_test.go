package process

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"testing"
	"time"
)

// TestMain lets the test binary play a part that $PROC_TEST_ROLE names.
func TestMain(m *testing.M) {
	switch os.Getenv("PROC_TEST_ROLE") {
	case "harness":
		dir, remove, err := TempDir("")
		if err != nil {
			panic(err)
		}
		defer remove()
		c := shell("echo > file\n" + family)
		c.Dir = dir
		p, err := Start(c)
		if err != nil {
			panic(err)
		}
		io.Copy(os.Stdout, p.Stdout)
		runtime.KeepAlive(p)
	case "hog":
		memory, err := syscall.Mmap(-1, 0, hogBytes, syscall.PROT_READ|syscall.PROT_WRITE,
			syscall.MAP_ANON|syscall.MAP_PRIVATE|syscall.MAP_POPULATE)
		fmt.Println(len(memory), err)
		time.Sleep(time.Hour)
	case "worker":
		for processorTime(syscall.RUSAGE_SELF) < workTime {
		}
		fmt.Println("done")
		time.Sleep(time.Hour)
	default:
		m.Run()
	}
}

const (
	hogBytes = 100 << 20
	workTime = 50 * time.Millisecond
)

// family prints the IDs of four processes: a plain child, one in a session of
// its own, an orphan in a session of its own with no environment, and itself.
const family = `sleep 1000 & echo $!
setsid sh -c 'echo $$; exec sleep 1000' &
(setsid env -i /bin/sh -c 'echo $$; exec sleep 1000' &)
echo $$; wait`

func readFamily(t *testing.T, r io.Reader) []int {
	t.Helper()
	pids := make([]int, 4)
	if _, err := fmt.Fscan(bufio.NewReader(r), &pids[0], &pids[1], &pids[2], &pids[3]); err != nil {
		t.Fatal(err)
	}
	for _, pid := range pids {
		if !alive(pid) {
			t.Fatalf("process %d has ended by itself", pid)
		}
	}
	return pids
}

func alive(pid int) bool { return syscall.Kill(pid, 0) == nil }

func TestCloseEndsAllDescendants(t *testing.T) {
	p, err := Start(shell(family))
	if err != nil {
		t.Fatal(err)
	}
	defer p.Close()
	pids := readFamily(t, p.Stdout)
	if exit := p.Close(); !exit.Killed {
		t.Errorf("the program %v", exit)
	}
	for _, pid := range pids {
		if alive(pid) {
			t.Errorf("process %d lives on", pid)
		}
	}
}

func TestNothingOutlivesAKilledHarness(t *testing.T) {
	harness := exec.Command(os.Args[0])
	temp := t.TempDir()
	harness.Env = append(os.Environ(), "PROC_TEST_ROLE=harness", "TMPDIR="+temp)
	harness.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	stdout, _ := harness.StdoutPipe()
	if err := harness.Start(); err != nil {
		t.Fatal(err)
	}
	pids := readFamily(t, stdout)
	folders := func() int {
		entries, _ := os.ReadDir(temp)
		return len(entries)
	}
	if folders() != 1 {
		t.Error("the harness has no temporary folder")
	}
	syscall.Kill(-harness.Process.Pid, syscall.SIGKILL)
	harness.Wait()
	deadline := time.Now().Add(time.Minute)
	for _, pid := range pids {
		for alive(pid) {
			if time.Now().After(deadline) {
				t.Fatalf("process %d lives on", pid)
			}
			time.Sleep(time.Millisecond)
		}
	}
	for ; folders() > 0; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the temporary folder is left")
		}
	}
}

func TestMemoryLimitCoversTheWholeTree(t *testing.T) {
	c := Command{
		Args:        []string{"sh", "-c", `("$0" &); setsid "$0" & "$0"`, os.Args[0]},
		Env:         []string{"PROC_TEST_ROLE=hog"},
		MemoryLimit: hogBytes * 5 / 2,
	}
	if r := mustRun(t, c); !r.OverMemory || r.PeakBytes <= c.MemoryLimit {
		t.Errorf("%#v", r.Exit)
	}
}

func TestPeakMemory(t *testing.T) {
	p, err := Start(Command{Args: os.Args[:1], Env: []string{"PROC_TEST_ROLE=hog"}, MemoryLimit: 2 * hogBytes})
	if err != nil {
		t.Fatal(err)
	}
	bufio.NewReader(p.Stdout).ReadString('\n')
	if exit := p.Close(); exit.OverMemory || exit.PeakBytes < hogBytes || exit.PeakBytes > 2*hogBytes {
		t.Errorf("%#v", exit)
	}
}

func TestProcessorTimeCoversOrphans(t *testing.T) {
	p, err := Start(
		Command{
			Args: []string{"sh", "-c", `(setsid "$0" &); "$0"`, os.Args[0]},
			Env:  []string{"PROC_TEST_ROLE=worker"},
		},
	)
	if err != nil {
		t.Fatal(err)
	}
	io.ReadFull(p.Stdout, make([]byte, 2*len("done\n")))
	if exit := p.Close(); exit.CPU < 2*workTime {
		t.Errorf("%#v", exit)
	}
}

func TestSnapshotsCountOnce(t *testing.T) {
	p, err := Start(Command{
		Args: []string{"sh", "-c", `"$0" & "$0"`, os.Args[0]}, Env: []string{"PROC_TEST_ROLE=hog"},
		MemoryLimit: hogBytes * 19 / 10, Snapshots: true,
	})
	if err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewScanner(p.Stdout)
	lines.Scan()
	lines.Scan()
	if exit := p.Close(); exit.OverMemory || exit.PeakBytes < hogBytes {
		t.Errorf("%#v", exit)
	}
}
