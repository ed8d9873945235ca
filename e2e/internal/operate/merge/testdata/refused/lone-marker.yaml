# error: it has 1 and 0
data: {resource.customizations.health.Pod: '-- BEGIN argohealth worker rules'}
