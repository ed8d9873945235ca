# error: under server.config
server: {config: {url: https://cd.example.com, admin.enabled: "false"}}
