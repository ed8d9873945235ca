name: own-drain
labels: [app=own-drain]
install:
  manifests: [own-drain-objects.yaml]
drain:
  start: {request: {path: /drain}}
  hold: none
  end: {command: [/bridge-stand-in, terminate-first-process]}
