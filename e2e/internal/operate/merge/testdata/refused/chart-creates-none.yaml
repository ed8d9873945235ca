# error: configs.cm.create is false
configs: {cm: {create: false}}
