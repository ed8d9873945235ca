# error: :2: resource.customizations.health.Pod: The script does not compile
data: {resource.customizations.health.Pod: 'return }'}
