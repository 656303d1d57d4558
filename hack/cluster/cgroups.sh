# shellcheck shell=bash
# The node gets cgroups of its own, because a kubelet removes pod cgroups that it does not know.

unified() { [[ -e $state/cgroup-v2 ]]; }

# The v1 hierarchies of this process, as "CONTROLLERS PATH".
hierarchies() { awk -F: '$2 != "" {print $2, $3}' /proc/self/cgroup; }

# create_cgroups: on the host. Records each directory in the file "cgroups".
create_cgroups() {
  local controllers path parent file
  if [[ -e /sys/fs/cgroup/cgroup.controllers ]]; then
    touch "$state/cgroup-v2"
    # Directly under the root: in v2 a cgroup that holds processes, as ours does, cannot delegate.
    echo "+cpu +cpuset +memory +pids" >/sys/fs/cgroup/cgroup.subtree_control ||
      die "cannot delegate the cpu, cpuset, memory and pids controllers of /sys/fs/cgroup; run on a host or virtual machine"
    echo "/sys/fs/cgroup/$cluster" >"$state/cgroups"
    mkdir -p "/sys/fs/cgroup/$cluster"
    return
  fi
  while read -r controllers path; do
    parent=/sys/fs/cgroup/${controllers#name=}${path%/}
    echo "$parent/$cluster" >>"$state/cgroups"
    mkdir -p "$parent/$cluster"
    if [[ $controllers == cpuset ]]; then
      for file in cpuset.{cpus,mems}; do cat "$parent/$file" >"$parent/$cluster/$file"; done
    fi
  done < <(hierarchies)
}

join_cgroups() {
  local dir
  while read -r dir; do echo 0 >"$dir/cgroup.procs"; done <"$state/cgroups"
}

# mount_cgroups: inside the node, where its own cgroups appear as the roots.
mount_cgroups() {
  local controllers dir name options
  umount --recursive /sys/fs/cgroup
  mount -t sysfs sysfs /sys
  if unified; then
    mount -t cgroup2 cgroup2 /sys/fs/cgroup
    mkdir /sys/fs/cgroup/init
    echo 0 >/sys/fs/cgroup/init/cgroup.procs
    sed 's/[^ ]\+/+&/g' /sys/fs/cgroup/cgroup.controllers >/sys/fs/cgroup/cgroup.subtree_control
    return
  fi
  mount -t tmpfs tmpfs /sys/fs/cgroup
  while read -r controllers _; do
    dir=/sys/fs/cgroup/${controllers#name=}
    options=${controllers/#name=/none,name=}
    mkdir "$dir"
    mount -t cgroup -o "$options" cgroup "$dir"
    if [[ $controllers == *,* ]]; then
      for name in ${controllers//,/ }; do ln -s "$dir" "/sys/fs/cgroup/$name"; done
    fi
  done < <(hierarchies)
}

# remove_cgroups: they stay busy until the node's last process has gone.
remove_cgroups() {
  local dir
  [[ -e $state/cgroups ]] || return 0
  while read -r dir; do
    [[ ! -d $dir ]] || retry 60 find "$dir" -depth -type d -exec rmdir {} + ||
      die "$dir is still in use; run 'make down' again"
  done <"$state/cgroups"
}
