package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"golang.org/x/crypto/ssh"
)

var gitCommand = regexp.MustCompile(`^git-(upload-pack|receive-pack) '/?(\w[\w.-]*(?:/\w[\w.-]*)*)'$`)

// sshServer lets the holder of one key fetch and push, as the user git.
type sshServer struct {
	root   string
	config *ssh.ServerConfig
}

func newSSHServer(root string, secrets fs.FS) (*sshServer, error) {
	private, err := readSecret(secrets, "host_key")
	if err != nil {
		return nil, err
	}
	hostKey, err := ssh.ParsePrivateKey(private)
	if err != nil {
		return nil, fmt.Errorf("host_key: %w", err)
	}
	public, err := readSecret(secrets, "client_key.pub")
	if err != nil {
		return nil, err
	}
	clientKey, _, _, _, err := ssh.ParseAuthorizedKey(public)
	if err != nil {
		return nil, fmt.Errorf("client_key.pub: %w", err)
	}

	config := &ssh.ServerConfig{
		PublicKeyCallback: func(conn ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
			if conn.User() != "git" || !bytes.Equal(key.Marshal(), clientKey.Marshal()) {
				return nil, errors.New("unknown user or key")
			}
			return &ssh.Permissions{}, nil
		},
	}
	config.AddHostKey(hostKey)
	return &sshServer{root: root, config: config}, nil
}

func (s *sshServer) serve(listener net.Listener) error {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return err
		}
		go s.serveConnection(conn)
	}
}

func (s *sshServer) serveConnection(conn net.Conn) {
	defer conn.Close()
	_, offers, requests, err := ssh.NewServerConn(conn, s.config)
	if err != nil {
		log.Printf("ssh from %s: %v", conn.RemoteAddr(), err)
		return
	}
	go ssh.DiscardRequests(requests)
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	for offer := range offers {
		if offer.ChannelType() != "session" {
			_ = offer.Reject(ssh.UnknownChannelType, "only sessions are served")
		} else if channel, requests, err := offer.Accept(); err == nil {
			go s.serveSession(ctx, channel, requests)
		}
	}
}

// serveSession runs one command; RFC 4254, section 6, gives the payloads. A
// failed reply means that the client has gone, which also ends the loop.
func (s *sshServer) serveSession(ctx context.Context, channel ssh.Channel, requests <-chan *ssh.Request) {
	defer channel.Close()
	var protocol string
	for request := range requests {
		var variable struct{ Name, Value string }
		var command struct{ Line string }
		switch {
		case request.Type == "env" && ssh.Unmarshal(request.Payload, &variable) == nil && variable.Name == "GIT_PROTOCOL":
			protocol = variable.Value
			_ = request.Reply(true, nil)
		case request.Type == "exec" && ssh.Unmarshal(request.Payload, &command) == nil:
			_ = request.Reply(true, nil)
			go ssh.DiscardRequests(requests)
			var exit struct{ Status uint32 }
			if err := s.runGit(ctx, command.Line, protocol, channel); err != nil {
				fmt.Fprintln(channel.Stderr(), err)
				exit.Status = 1
			}
			_, _ = channel.SendRequest("exit-status", false, ssh.Marshal(exit))
			return
		default:
			_ = request.Reply(false, nil)
		}
	}
}

func (s *sshServer) runGit(ctx context.Context, line, protocol string, channel ssh.Channel) error {
	match := gitCommand.FindStringSubmatch(line)
	if match == nil {
		return fmt.Errorf("refused %q: only git fetch and push of NAME.git are served", line)
	}
	cmd := exec.CommandContext(ctx, "git", match[1], filepath.Join(s.root, match[2]))
	cmd.Env = append(os.Environ(), "GIT_PROTOCOL="+protocol)
	cmd.Stdout, cmd.Stderr = channel, channel.Stderr()
	// With cmd.Stdin, Run would outlast git, waiting for a client that waits for the exit status.
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	go func() {
		defer stdin.Close()
		_, _ = io.Copy(stdin, channel)
	}()
	return cmd.Run()
}
