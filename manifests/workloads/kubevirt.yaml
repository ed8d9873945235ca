# yaml-language-server: $schema=schema.json
# The Pod of each running virtual machine. It has a readiness probe only if the machine does.
name: kubevirt
labels: [kubevirt.io=virt-launcher]
container: compute
