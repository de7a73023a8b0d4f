from datetime import date,timedelta,datetime
d=date(2020,1,1)
print(sum((d+timedelta(days=i%9000)).weekday()+len((d+timedelta(i%99)).isoformat()) for i in range(150000)))
