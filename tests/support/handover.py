"""A table on a real server is set up through the protocol, and its seats are then handed to pages."""


async def pages_of(device, server, *clients):
    """For each client of devices.py, a new device that has its token and is at its table. The client hangs up."""
    people = []
    for client in clients:
        people.append(await (await device(server)).resume(client.code, client.token))
        await client.socket.close()
    return people
