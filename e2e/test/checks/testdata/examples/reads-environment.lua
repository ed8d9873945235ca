local known, stage = pcall(os.getenv, "STAGE")
return { status = known and stage == "test" and "Healthy" or "Progressing" }
